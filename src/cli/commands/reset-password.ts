import type { Command } from 'commander';

export function register(program: Command): void {
  program
    .command('reset-password')
    .description('give an account a new random password, print it, and sign the account out')
    .argument('<email>', "the account's e-mail address")
    .action(async (email: string) => {
      const { readSettings } = await import('../../server/settings.ts');
      const { connectDatabase, migrate } = await import('../../server/db/database.ts');
      const { findUserByEmail } = await import('../../server/accounts/users.ts');
      const { setPassword } = await import('../../server/accounts/passwords.ts');
      const { newSecret } = await import('../../server/accounts/secrets.ts');

      const settings = readSettings(process.env);
      const db = await connectDatabase(settings);
      try {
        await migrate(db);
        const user = await findUserByEmail(db, email);
        if (!user) throw new Error(`No account has the address ${email}.`);
        const password = newSecret().slice(0, 20);
        await setPassword(db, user.id, password);
        console.log(`New password for ${user.email}: ${password}`);
      } finally {
        await db.destroy();
      }
    });
}
