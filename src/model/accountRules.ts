export const MIN_PASSWORD_LENGTH = 8;
export const MAX_PASSWORD_LENGTH = 256;

const ALPHANUMERIC = String.raw`\p{L}\p{M}\p{N}`;
const ATOM = `[${ALPHANUMERIC}!#$%&'*+/=?^_\`{|}~-]+`;
const DOMAIN_LABEL = `[${ALPHANUMERIC}_-]+`;

/**
 * Matches one plain address: the dot-atom form of RFC 5322, in any script, with any spaces around
 * it. Comments, quotes and groups are refused, since they spell one mailbox in many ways.
 */
export const EMAIL_PATTERN = String.raw`^\s*${ATOM}(\.${ATOM})*@${DOMAIN_LABEL}(\.${DOMAIN_LABEL})*\s*$`;

export function isEmailAddress(text: string): boolean {
  return new RegExp(EMAIL_PATTERN, 'u').test(text);
}

/** This header holds the id of the user whom a page shows. Anyone else's cookie is then ignored. */
export const EXPECTED_USER_HEADER = 'x-expected-user';
