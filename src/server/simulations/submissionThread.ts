import { once } from 'node:events';
import { createRequire } from 'node:module';
import { Worker } from 'node:worker_threads';
import { readSubmission, type Submission, type SubmissionReading } from './submission.ts';

/** Up to here, reading takes a few tens of milliseconds, and less than starting a thread. */
const MOST_CHARACTERS_IN_PLACE = 2 ** 19;

let turn: Promise<unknown> = Promise.resolve();

async function readInThread(submission: Submission): Promise<SubmissionReading | undefined> {
  const script = createRequire(import.meta.url).resolve('#dist/node/submission.js');
  const [reading] = await once(new Worker(script, { workerData: submission }), 'message');
  return reading;
}

/** Large inputs go to a thread, so that other requests go on, and one at a time, to bound memory. */
export async function readWithoutBlocking(
  submission: Submission,
): Promise<SubmissionReading | undefined> {
  if (submission.text.length <= MOST_CHARACTERS_IN_PLACE) return readSubmission(submission);
  const reading = turn.then(() => readInThread(submission));
  turn = reading.then(
    () => undefined,
    () => undefined,
  );
  return reading;
}
