import { sql, type SqlBool } from 'kysely';
import type { Database } from '../db/database.ts';
import type { FileRow } from '../db/tables.ts';

export function searchForm(text: string): string {
  return text.normalize('NFKC').toLowerCase();
}

/** A page of the files whose name or device fields hold every word of `search`, newest first. */
export async function searchFiles(
  db: Database,
  workspaceId: string,
  { page, page_size, search = '' }: { page: number; page_size: number; search?: string },
): Promise<{ count: number; rows: FileRow[] }> {
  let matching = db.selectFrom('files').where('workspace_id', '=', workspaceId);
  for (const word of searchForm(search).match(/\S+/g) ?? []) {
    const pattern = `%${word.replaceAll(/[!%_]/g, '!$&')}%`;
    matching = matching.where(sql<SqlBool>`search_text like ${pattern} escape '!'`);
  }
  const { count } = await matching
    .select((eb) => eb.fn.countAll().as('count'))
    .executeTakeFirstOrThrow();
  const rows = await matching
    .selectAll()
    .orderBy('uploaded_on', 'desc')
    .orderBy('id')
    .limit(page_size)
    .offset((page - 1) * page_size)
    .execute();
  return { count: Number(count), rows };
}
