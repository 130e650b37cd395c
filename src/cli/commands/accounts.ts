import type { Command } from 'commander';
import type { Database } from '../../server/db/database.ts';
import type { UserRow } from '../../server/db/tables.ts';
import { printTable } from '../printTable.ts';
import { withDatabase } from '../withDatabase.ts';

const administration = () => import('../../server/accounts/administration.ts');
const yesOrNo = (value: unknown): string => (value ? 'yes' : 'no');

async function list(db: Database): Promise<void> {
  const accounts = await (await administration()).listAccounts(db);
  printTable(
    ['E-mail', 'Name', 'Registered', 'Confirmed', 'State', 'Admits others'],
    accounts.map((user) => [
      user.email,
      `${user.first_name} ${user.last_name}`,
      user.created_at.slice(0, 10),
      yesOrNo(user.email_verified_at),
      user.disabled_at ? 'disabled' : 'active',
      user.admits ? `yes, ${user.trusted ? 'trusted' : 'as an editor'}` : 'no',
    ]),
  );
}

async function remove(db: Database, user: UserRow, options: { yes?: boolean }): Promise<string> {
  const { checkRemovable, removeAccount } = await administration();
  const owned = await checkRemovable(db, user);
  const files = owned.reduce((sum, workspace) => sum + workspace.files, 0);
  const contents = `Workspaces of its own: ${owned.length}. Files in them: ${files}.`;
  if (!options.yes) {
    throw new Error(
      `This deletes ${user.email} for good, with all that it owns. ${contents} Add --yes to go ahead.`,
    );
  }
  await removeAccount(db, user);
  return `has been removed. ${contents}`;
}

export function register(program: Command): void {
  const accounts = program
    .command('accounts')
    .description('list, admit, disable and remove accounts');

  /** @param change Resolves to the rest of a sentence that begins with the account's address. */
  function onAccount(
    name: string,
    description: string,
    change: (db: Database, user: UserRow, options: object) => Promise<string>,
  ): Command {
    return accounts
      .command(name)
      .description(description)
      .argument('<email>', "the account's e-mail address")
      .action((email: string, options: object) =>
        withDatabase(async (db) => {
          const user = await (await administration()).requireAccount(db, email);
          console.log(`${user.email} ${await change(db, user, options)}`);
        }),
      );
  }

  accounts
    .command('list')
    .description('list the accounts, oldest first')
    .action(() => withDatabase(list));
  accounts
    .command('invite')
    .description('print a link that admits one new account within 7 days')
    .action(() =>
      withDatabase(async (db, { publicUrl, port }) => {
        const { admissionLink } = await import('../../server/accounts/admission.ts');
        console.log(await admissionLink(db, publicUrl ?? `http://localhost:${port}`));
      }),
    );
  onAccount(
    'disable',
    'sign an account out, and refuse its password and API keys',
    async (db, { id }) => {
      await (await administration()).disableAccount(db, id);
      return 'is disabled.';
    },
  );
  onAccount('enable', 'let a disabled account in again', async (db, { id }) => {
    await (await administration()).changeAccount(db, id, { disabled_at: null });
    return 'is enabled.';
  });
  onAccount('trust', "let an account's invites admit new people", async (db, { id }) => {
    await (await administration()).changeAccount(db, id, { trusted: 1 });
    return 'is trusted to admit new people.';
  });
  onAccount('distrust', 'take that trust back', async (db, { id }) => {
    await (await administration()).changeAccount(db, id, { trusted: 0 });
    return 'is no longer trusted to admit new people, except as the editor of an account that is.';
  });
  onAccount('remove', 'delete an account, its own workspaces and their files', remove).option(
    '--yes',
    'delete them; without it, only say what would be deleted',
  );
}
