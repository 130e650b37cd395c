import { DataError } from '../../data/errors.ts';
import { Thread, ThreadDied, ThreadTimedOut } from '../threads/thread.ts';
import type { ReaderFunctions, TaskRequest } from './protocol.ts';

const MAX_TASK_MS = 300_000;
/** The thread gives a heartbeat with every read of a file, so this limits one such read. */
const MAX_STALL_MS = 30_000;

const readerFailed = (message: string): DataError => new DataError('reader_failed', message);

/** One reader thread, which does one task at a time. The pool replaces it once it is not usable. */
export class Reader extends Thread<ReaderFunctions> {
  /** Resolves once the thread has loaded its code, or has failed to. */
  readonly started: Promise<void>;

  constructor(scratchFolder: string) {
    super('fileReader', {
      maxCallMs: MAX_TASK_MS,
      maxStallMs: MAX_STALL_MS,
      // With a small young generation, the buffers of streamed blocks are freed early.
      resourceLimits: { maxOldGenerationSizeMb: 1024, maxYoungGenerationSizeMb: 8 },
      unref: true,
    });
    // If the thread fails to start, its first task reports that.
    this.started = this.call('useScratchFolder', scratchFolder).catch(() => {});
  }

  /** An interrupted task ends at its next read of the file. */
  async run(request: TaskRequest): Promise<unknown> {
    this.clearInterrupt();
    try {
      return await this.call('run', request);
    } catch (error) {
      if (error instanceof ThreadTimedOut) {
        throw readerFailed('Reading took too long and was stopped. The file may be damaged.');
      }
      if (error instanceof ThreadDied) {
        throw readerFailed('The reader failed on this file, which may be damaged.');
      }
      throw error;
    }
  }

  closeFile(localPath: string): void {
    // A thread that has ended holds no file, so a failure leaves nothing to do.
    this.call('closeFile', localPath).catch(() => {});
  }
}
