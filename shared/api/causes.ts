import type * as z from 'zod';
import { type Fault, firstIssue, Problem, type ProblemCode } from './problems.ts';

/**
 * Why input is refused, as the API says it. The console has words for each. A schema that has a
 * message of its own must use one of these texts.
 */
export const CAUSES = {
  empty: 'is empty',
  too_long: 'is too long',
  too_short: 'is too short',
  too_high: 'is too high',
  too_low: 'is too low',
  not_above: 'is not above its limit',
  too_many: 'has too many items',
  too_few: 'has too few items',
  not_number: 'is not a number',
  not_whole: 'is not a whole number',
  not_offered: 'is not one of the choices',
  unticked: 'is not ticked',
  wrong_form: 'is not in the right form',
  unstorable: 'has a NUL or half of an emoji',
  not_email: 'is not an email address',
  not_host: 'is not a host name or an IP address',
  not_url: 'is not an http or https address without a user and password',
  not_time: 'is not a time as HH:MM',
  not_date: 'is not a date as YYYY-MM-DD',
  date_out_of_range: 'is not in the years 2000 to 2199',
  too_early: 'is too early',
  too_late: 'is too late',
  in_past: 'is in the past',
  not_zone: 'is not a time zone such as Asia/Shanghai',
  not_pin: 'is not 4 to 8 digits',
  not_one_name: 'is one name, with no comma or semicolon',
  same_start: 'has two shifts that start at the same time',
  no_note_or_photo: 'has no note and no photo',
  before_start: 'is before from',
  period_too_long: 'makes a period of more than {limit} days',
  needed_with_password: 'is needed with a password',
  needed_again: 'is needed for a new server or user',
  never_asked: 'no checklist asks anything of it',
  has_role: 'already has a role here',
  other_sites: 'They have a role at a site where you are no admin.',
  no_mail_server: 'an admin must first add an email channel',
  too_many_channels: 'a site has at most {limit} alert channels',
  too_many_schedules: 'A site can have {limit} schedules; end one first.',
  too_many_readings: 'There are over {limit} readings; shorten the period.',
} as const;
export type Cause = keyof typeof CAUSES;

export function isCause(text: string): text is Cause {
  return Object.hasOwn(CAUSES, text);
}

export type KnownFault = Fault & { cause: Cause };

/** A problem that a form can put into its user's words. */
export function refusal(fault: KnownFault, code: ProblemCode = 'invalid'): Problem {
  const text = CAUSES[fault.cause].replace('{limit}', String(fault.limit));
  return new Problem(code, fault.field ? `${fault.field}: ${text}` : text, fault);
}

type Issue = z.core.$ZodIssue;

const BY_MESSAGE = new Map(
  Object.entries(CAUSES).map(([cause, text]) => [text as string, cause as Cause]),
);
const BY_FORMAT: Record<string, Cause> = {
  hostname: 'not_host',
  ipv6: 'not_host',
  email: 'not_email',
  url: 'not_url',
  date: 'not_date',
};
const BY_TYPE: Record<string, Cause> = { number: 'not_number', int: 'not_whole' };

function causeOf(issue: Issue): KnownFault {
  const named = BY_MESSAGE.get(issue.message);
  if (named && named !== 'too_long') return { cause: named };
  switch (issue.code) {
    case 'too_big': {
      const causes: Record<string, Cause> = { string: 'too_long', array: 'too_many' };
      return { cause: causes[issue.origin] ?? 'too_high', limit: Number(issue.maximum) };
    }
    case 'too_small': {
      const limit = Number(issue.minimum);
      if (issue.origin === 'string') return { cause: limit > 1 ? 'too_short' : 'empty', limit };
      if (issue.origin === 'array') return { cause: 'too_few', limit };
      return { cause: issue.inclusive ? 'too_low' : 'not_above', limit };
    }
    case 'invalid_type':
      return { cause: BY_TYPE[issue.expected] ?? 'empty' };
    case 'invalid_format':
      return { cause: BY_FORMAT[issue.format] ?? 'wrong_form' };
    case 'invalid_value':
      return { cause: 'not_offered' };
    default:
      return { cause: 'wrong_form' };
  }
}

/** Of a union, the issue of the member that came closest. */
function innermost(issue: Issue): Issue {
  if (issue.code !== 'invalid_union' || BY_MESSAGE.has(issue.message)) return issue;
  const inner = issue.errors.toSorted((a, b) => a.length - b.length)[0]?.[0];
  return inner ? innermost({ ...inner, path: [...issue.path, ...inner.path] }) : issue;
}

/** The problem for input that its schema refused. */
export function invalidInput(error: z.ZodError): Problem {
  const issue = error.issues[0] && innermost(error.issues[0]);
  const fault = issue && { field: issue.path.join('.') || undefined, ...causeOf(issue) };
  return new Problem('invalid', firstIssue(error), fault);
}
