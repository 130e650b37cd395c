import { InvalidInput } from '../../runs/invalidInput.ts';
import { FairQueue } from '../fairQueue.ts';
import type { CallServices } from '../services.ts';
import { refuseIssues } from './create.ts';
import type { Simulator } from './simulatorPool.ts';

/** Such work holds a thread for seconds or minutes, and is not in the queue of jobs. */
const computing = new FairQueue({ inAll: 2, forEach: 1 });

/** Lends a simulator's thread to a request. Closing the request ends the work. */
export function whileRequestWaits<Result>(
  { runs, requester }: CallServices,
  work: (thread: Simulator) => Promise<Result>,
): Promise<Result> {
  return computing
    .run(requester, () => runs.onThread(requester.signal, work))
    .catch((error: unknown) => {
      requester.signal.throwIfAborted();
      throw error instanceof InvalidInput ? refuseIssues(error.issues) : error;
    });
}
