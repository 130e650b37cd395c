import type { Database } from '../server/db/database.ts';
import type { Settings } from '../server/settings.ts';

/** Opens the database that the settings name. A server may be running on it at the same time. */
export async function withDatabase(
  work: (db: Database, settings: Settings) => Promise<void>,
): Promise<void> {
  const { readSettings } = await import('../server/settings.ts');
  const { connectDatabase, migrate } = await import('../server/db/database.ts');
  const settings = readSettings(process.env);
  const db = await connectDatabase(settings);
  try {
    await migrate(db);
    await work(db, settings);
  } finally {
    await db.destroy();
  }
}
