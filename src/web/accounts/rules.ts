import {
  isEmailAddress,
  MAX_PASSWORD_LENGTH,
  MIN_PASSWORD_LENGTH,
} from '../../model/accountRules.ts';

export const PASSWORD_HINT = `At least ${MIN_PASSWORD_LENGTH} characters`;

export function checkEmail(email: string): string | null {
  if (!email.trim()) return 'E-mail is required';
  return isEmailAddress(email) ? null : 'This is not an e-mail address';
}

export function checkNewPassword({ length }: string): string | null {
  if (length > MAX_PASSWORD_LENGTH) return `Use at most ${MAX_PASSWORD_LENGTH} characters`;
  return length < MIN_PASSWORD_LENGTH ? `Use at least ${MIN_PASSWORD_LENGTH} characters` : null;
}
