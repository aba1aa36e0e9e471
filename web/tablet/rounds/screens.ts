import type { Screen } from '../screen.ts';
import { RoundScreen } from './round-screen.tsx';

// Not lazy: a tablet that restarts in mid-round opens here.
export const roundScreens: Screen[] = [
  { path: '/rounds/:checklistId/:id', component: RoundScreen },
];
