import type { Command } from 'commander';
import { printTable } from '../printTable.ts';
import { withDatabase } from '../withDatabase.ts';

const administration = () => import('../../server/accounts/administration.ts');

export function register(program: Command): void {
  const workspaces = program
    .command('workspaces')
    .description('list workspaces, and hand one over');
  workspaces
    .command('list')
    .description('list the workspaces, oldest first')
    .action(() =>
      withDatabase(async (db) => {
        const all = await (await administration()).listWorkspaces(db);
        printTable(
          ['Id', 'Owner', 'Access', 'Members', 'Files', 'Name'],
          all.map(({ id, owner, access, members, files, name }) => [
            id,
            owner,
            access === 'PRIVATE' ? 'private' : 'public',
            members,
            files,
            name,
          ]),
        );
      }),
    );
  workspaces
    .command('transfer')
    .description('give a workspace a new owner; the former one becomes an editor')
    .argument('<id>', "the workspace's id")
    .argument('<email>', "the new owner's e-mail address")
    .action((id: string, email: string) =>
      withDatabase(async (db) => {
        const { transferOwnership } = await import('../../server/workspaces/transfer.ts');
        const user = await (await administration()).requireAccount(db, email);
        await db.transaction().execute((trx) => transferOwnership(trx, id, user.id));
        console.log(`${user.email} now owns the workspace ${id}.`);
      }),
    );
}
