import type { Command } from 'commander';
import { withDatabase } from '../withDatabase.ts';

export function register(program: Command): void {
  program
    .command('reset-password')
    .description(
      'give an account a new random password, and end its sign-ins, API keys and invites',
    )
    .argument('<email>', "the account's e-mail address")
    .action((email: string) =>
      withDatabase(async (db) => {
        const { requireAccount } = await import('../../server/accounts/administration.ts');
        const { resetPassword } = await import('../../server/accounts/recovery.ts');
        const { newSecret } = await import('../../server/accounts/secrets.ts');
        const user = await requireAccount(db, email);
        const password = newSecret().slice(0, 20);
        await resetPassword(db, user.id, password, 'operator');
        console.log(`New password for ${user.email}: ${password}`);
      }),
    );
}
