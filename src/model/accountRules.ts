export const MIN_PASSWORD_LENGTH = 8;
export const MAX_PASSWORD_LENGTH = 256;

/** One address, with nothing that a mail header would read as a second. Spaces around it are dropped. */
export const EMAIL_PATTERN = String.raw`^\s*[^\s@,;<>"\x00]+@[^\s@,;<>"\x00]+\s*$`;
