import { createContext, use } from 'react';
import type { User } from '../../model/api/accounts.ts';

export const UserContext = createContext<User | null>(null);

/** The signed-in user, or null for a visitor. */
export function useUser(): User | null {
  return use(UserContext);
}

export function fullName(person: Pick<User, 'first_name' | 'last_name'>): string {
  return `${person.first_name} ${person.last_name}`;
}
