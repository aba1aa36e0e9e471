import { getStorage } from '../../../shared/storage/api.ts';
import { type Route, route } from '../../core/api/route.ts';
import { readStorage } from './status.ts';

export const storageRoutes: Route[] = [route(getStorage, ({ deps }) => readStorage(deps.db))];
