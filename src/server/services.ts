import type { Database } from './db/database.ts';
import type { RateLimits } from './http/rateLimits.ts';
import type { Jobs } from './jobs/jobs.ts';
import type { Mailer } from './mail/mailer.ts';
import type { createReaders } from './readers/pool.ts';
import type { Settings } from './settings.ts';
import type { Storage } from './storage/storage.ts';

/** What running a simulation needs. */
export interface Core {
  settings: Settings;
  db: Database;
  storage: Storage;
  readers: ReturnType<typeof createReaders>;
  jobs: Jobs;
}

/** What handlers receive as their second argument. */
export interface Services extends Core {
  limits: RateLimits;
  /** Absent where no mail server is set. */
  mailer?: Mailer;
  /** The origin for links in mail. It never comes from a request, whose Host a caller can forge. */
  siteUrl(): string;
  openApi: object;
  /** Where the built-in notebook is served, if it is. */
  notebookPort?: number;
}
