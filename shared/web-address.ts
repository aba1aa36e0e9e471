import { text } from './text.ts';

export const MAX_ADDRESS_LENGTH = 2000;

/** The slashes are asked for, since a browser reads `https:jobs/7` as a page of the site it is on. */
function isWebAddress(address: string): boolean {
  if (!/^\s*https?:\/\//i.test(address) || !URL.canParse(address)) return false;
  const { username, password } = new URL(address);
  return !username && !password;
}

export const webAddress = text(MAX_ADDRESS_LENGTH).refine(
  isWebAddress,
  'is not an http or https address without a user and password',
);
