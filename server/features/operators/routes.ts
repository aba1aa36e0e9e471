import { addOperator, listOperators, updateOperator } from '../../../shared/operators/api.ts';
import { found, type Route, route } from '../../core/api/route.ts';
import { writeSite } from '../../core/log/write-site.ts';
import type { FollowName } from '../members/name-change.ts';
import { changeOperator, createOperator, operatorsOf } from './operators.ts';
import { operators } from './tables.ts';

export const operatorRoutes = (followName: FollowName): Route[] => [
  route(listOperators, ({ deps, params }) => operatorsOf(deps.db, params.siteId)),

  route(addOperator, ({ deps, caller, params, body }) =>
    writeSite(deps, params.siteId, caller, (write) =>
      createOperator(write, body.name, body.pin, body),
    ),
  ),

  route(updateOperator, ({ deps, caller, params, body }) =>
    writeSite(deps, params.siteId, caller, async (write) => {
      const before = found(await write.find(operators, { id: params.operatorId }));
      const after = await changeOperator(write, before.id, body);
      if (after.name !== before.name) await followName(write, before, after.name);
      return after;
    }),
  ),
];
