export const MIN_PASSWORD_LENGTH = 8;
export const MAX_PASSWORD_LENGTH = 256;

const LETTERS = String.raw`\p{L}\p{M}\p{N}`;
const WORD = `[${LETTERS}!#$%&'*+/=?^_\`{|}~-]+`;
const LABEL = `[${LETTERS}_-]+`;

/**
 * One plain address: the dot-atom form of RFC 5322, in any script. Comments, quotes and groups are
 * left out, since they spell one mailbox in many ways. Spaces around it are dropped.
 */
export const EMAIL_PATTERN = String.raw`^\s*${WORD}(\.${WORD})*@${LABEL}(\.${LABEL})*\s*$`;

export function isEmailAddress(text: string): boolean {
  return new RegExp(EMAIL_PATTERN, 'u').test(text);
}

/** The id of the user whom a page shows. A cookie of anyone else then counts as no sign-in. */
export const EXPECTED_USER_HEADER = 'x-expected-user';
