import type { ComponentType } from 'react';

/** A screen of the tablet app, behind enrolment and the PIN. */
export interface Screen {
  path: string;
  component: ComponentType;
}
