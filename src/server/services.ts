import type { OpenApiDocument } from '../model/api/openApi.ts';
import type { Database } from './db/database.ts';
import type { Bodies } from './http/bodies.ts';
import type { RateLimits } from './http/rateLimits.ts';
import type { Replies } from './http/replies.ts';
import type { Jobs } from './jobs/jobs.ts';
import type { Mailer } from './mail/mailer.ts';
import type { createReaders } from './readers/pool.ts';
import type { Requester } from './requester.ts';
import type { Settings } from './settings.ts';
import type { DiskReserve } from './storage/diskReserve.ts';
import type { Storage } from './storage/storage.ts';

/** What running a simulation needs. */
export interface Core {
  settings: Settings;
  db: Database;
  storage: Storage;
  disk: DiskReserve;
  readers: ReturnType<typeof createReaders>;
  jobs: Jobs;
}

/** What answering requests needs. */
export interface Services extends Core {
  limits: RateLimits;
  bodies: Bodies;
  replies: Replies;
  /** Absent where no mail server is set. */
  mailer?: Mailer;
  /** The origin for links in mail. It never comes from a request, whose Host a caller can forge. */
  siteUrl(): string;
  openApi: OpenApiDocument;
  /** Where the built-in notebook is served, if it is. */
  notebookPort?: number;
}

/** What handlers receive as their second argument. */
export interface CallServices extends Services {
  requester: Required<Requester>;
}
