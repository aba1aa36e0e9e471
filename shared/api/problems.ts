import * as z from 'zod';

/** Every error the API gives, sent as RFC 9457 problem details. */
export const PROBLEMS = {
  malformed: { status: 400, title: 'The body cannot be read' },
  invalid: { status: 400, title: 'A field is missing or wrong' },
  wrong_code: { status: 400, title: 'This enrolment code is wrong, used or expired' },
  wrong_link: { status: 400, title: 'This link is wrong, used or expired' },
  wrong_password: { status: 401, title: 'The email or the password is wrong' },
  signed_out: { status: 401, title: 'Sign in first' },
  unknown_tablet: { status: 401, title: 'This tablet is not enrolled, or was revoked' },
  unknown_token: { status: 401, title: 'This API token is wrong, or was revoked' },
  forbidden: { status: 403, title: 'Your role does not allow this' },
  cross_origin: { status: 403, title: 'This request came from another website' },
  not_found: { status: 404, title: 'There is no such thing' },
  taken: { status: 409, title: 'This name is already in use' },
  account_elsewhere: {
    status: 409,
    title: "Another site's admin may know this account's password",
  },
  stale: { status: 409, title: 'Someone else changed this first' },
  claim_lapsed: { status: 409, title: 'This claim has expired or been replaced; resume it' },
  task_held: { status: 409, title: 'This task is not held by this operator and tablet' },
  task_delivered: { status: 409, title: "This task's command has been delivered" },
  task_cancelled: { status: 409, title: 'This task was cancelled' },
  task_moved_on: { status: 409, title: "This task's state does not allow this" },
  task_restored: { status: 409, title: 'This task waits for a supervisor after a restore' },
  operator_disabled: { status: 409, title: 'This operator is disabled or unknown' },
  wrong_command: { status: 409, title: 'This is not the delivered command, or not its hash' },
  other_site: { status: 409, title: 'This work was made for another site' },
  key_reused: { status: 409, title: 'This idempotency key was used for another command' },
  last_admin: { status: 409, title: 'A site must keep one admin' },
  code_taken: { status: 409, title: 'Other equipment has this code or tag' },
  code_in_use: { status: 409, title: 'Checks name this equipment by this code, or once did' },
  equipment_in_use: { status: 409, title: 'This equipment has checks, or holds other equipment' },
  equipment_loop: { status: 409, title: 'Equipment cannot be inside itself or merged into itself' },
  equipment_too_deep: { status: 409, title: 'The tree of equipment would have too many levels' },
  already_out: { status: 409, title: 'All of this is out of service already' },
  register_full: { status: 409, title: 'The equipment register is full' },
  documents_full: { status: 409, title: 'This site has no room for more documents' },
  too_large: { status: 413, title: 'The body is too large' },
  unreadable_file: { status: 422, title: 'This file cannot be used' },
  too_many_attempts: { status: 429, title: 'Too many attempts; wait and try again' },
  server_fault: { status: 500, title: 'The server failed; it is safe to try again' },
  provider_down: { status: 502, title: 'The single sign-on provider did not answer' },
  no_room: { status: 503, title: "The server's disk is full" },
} as const;

export type ProblemCode = keyof typeof PROBLEMS;

/** What a form needs to word a problem in its user's language. */
const faultSchema = z.object({
  /** A path into the body or the query, such as `plan.repeat.shifts.0.name`. */
  field: z.string().optional(),
  /** One of `CAUSES`. More may be added. */
  cause: z.string(),
  limit: z.number().optional(),
});
export type Fault = z.infer<typeof faultSchema>;

export const problemSchema = z.object({
  type: z.string(),
  code: z.enum(Object.keys(PROBLEMS) as ProblemCode[]),
  status: z.int(),
  title: z.string(),
  detail: z.string().optional(),
  fault: faultSchema.optional(),
});
export type ProblemDetails = z.infer<typeof problemSchema>;

export class Problem extends Error {
  readonly code: ProblemCode;
  readonly detail: string | undefined;
  readonly fault: Fault | undefined;

  constructor(code: ProblemCode, detail?: string, fault?: Fault) {
    super(detail ?? PROBLEMS[code].title);
    this.code = code;
    this.detail = detail;
    this.fault = fault;
  }

  toJSON(): ProblemDetails {
    const { code, detail, fault } = this;
    return { type: `urn:shiftcheck:problem:${code}`, code, ...PROBLEMS[code], detail, fault };
  }
}

/** Names the first field at fault, as in "body.checkId: is not a UUID in lower case". */
export function firstIssue({ issues: [issue] }: z.ZodError): string {
  return [issue?.path.join('.'), issue?.message].filter(Boolean).join(': ');
}
