import { Type, type Static } from 'typebox';
import { EMAIL_PATTERN, MAX_PASSWORD_LENGTH, MIN_PASSWORD_LENGTH } from '../accountRules.ts';
import { nullable, text } from './fields.ts';

export const email = Type.String({ maxLength: 254, pattern: EMAIL_PATTERN });
export const givenPassword = Type.String({ maxLength: MAX_PASSWORD_LENGTH });
export const newPassword = Type.String({
  minLength: MIN_PASSWORD_LENGTH,
  maxLength: MAX_PASSWORD_LENGTH,
});

export const personSchema = Type.Object({
  id: Type.String(),
  email: Type.String(),
  first_name: Type.String(),
  last_name: Type.String(),
  organization: nullable(Type.String()),
});

export const userSchema = Type.Object({
  ...personSchema.properties,
  email_verified: Type.Boolean(),
});
export type User = Static<typeof userSchema>;

export const registrationSchema = Type.Object({
  email,
  password: newPassword,
  first_name: text(150),
  last_name: text(150),
  organization: Type.Optional(nullable(text(200))),
  invite: Type.Optional(
    text(200, { description: 'An invite token to accept. Needed where registration is closed.' }),
  ),
  admission: Type.Optional(
    text(200, { description: "The token of an administrator's link, which admits one account." }),
  ),
});
export type Registration = Static<typeof registrationSchema>;

export const loginSchema = Type.Object({ email: text(254), password: givenPassword });

export const MAX_PREFERENCES_LENGTH = 1_000_000;

export const storedPreferencesSchema = Type.Object({
  preferences: nullable(text(MAX_PREFERENCES_LENGTH, { description: 'JSON, kept as it is sent.' })),
});
export type StoredPreferences = Static<typeof storedPreferencesSchema>;
