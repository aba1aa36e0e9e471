import { addOperator, listOperators, updateOperator } from '../../../shared/operators/api.ts';
import { type Route, route } from '../../core/api/route.ts';
import { writeSite } from '../../core/log/write-site.ts';
import { changeOperator, createOperator, operatorsOf } from './operators.ts';

export const operatorRoutes: Route[] = [
  route(listOperators, ({ deps, params }) => operatorsOf(deps.db, params.siteId)),

  route(addOperator, ({ deps, caller, params, body }) =>
    writeSite(deps, params.siteId, caller, (write) =>
      createOperator(write, body.name, body.pin, body),
    ),
  ),

  route(updateOperator, ({ deps, caller, params, body }) =>
    writeSite(deps, params.siteId, caller, (write) =>
      changeOperator(write, params.operatorId, body),
    ),
  ),
];
