import { createHash, randomBytes } from 'node:crypto';

export function newSecret(): string {
  return randomBytes(32).toString('base64url');
}

/** A fast hash is enough for 256 random bits, and lets the database look them up. */
export function hashSecret(secret: string): string {
  return createHash('sha256').update(secret).digest('hex');
}
