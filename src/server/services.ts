import type { OpenApiDocument } from '../model/api/openApi.ts';
import type { Remapper } from './files/remapper.ts';
import type { Bodies } from './http/bodies.ts';
import type { RateLimits } from './http/rateLimits.ts';
import type { Replies } from './http/replies.ts';
import type { JobContext } from './jobs/jobKind.ts';
import type { JobQueue } from './jobs/jobQueue.ts';
import type { Scheduler } from './jobs/scheduler.ts';
import type { Mailer } from './mail/mailer.ts';
import type { Requester } from './requester.ts';
import type { RunControl } from './simulations/runControl.ts';

/** What a server and a worker have in common. */
export interface Runtime extends JobContext {
  jobs: JobQueue;
  scheduler: Scheduler;
  runControl: RunControl;
}

/** What a server needs besides, to answer requests. */
export interface Services extends Runtime {
  limits: RateLimits;
  bodies: Bodies;
  replies: Replies;
  remapper: Remapper;
  /** There is no mailer unless a mail server is set. */
  mailer?: Mailer;
  /** The origin for links in mail. It never comes from a request, whose Host a caller can forge. */
  siteUrl(): string;
  openApi: OpenApiDocument;
  /** The port of the built-in notebook. It is absent if a lab's own Jupyter is used. */
  notebookPort?: number;
}

/** What handlers receive as their second argument. */
export interface CallServices extends Services {
  requester: Required<Requester>;
}
