/**
 * A thread that is computing reads no messages, so it shares three numbers with the main thread.
 * Each is an `Int32Array` of one element on shared memory.
 */
export interface SharedFlags {
  /** The thread raises this counter to show that it is still making progress. */
  heartbeats: Int32Array;
  /** The main thread sets this to 1 to ask that the present call end early. */
  isInterrupted: Int32Array;
  /** The thread sets this to 1 to ask that it be replaced after the present call. */
  isRetiring: Int32Array;
}

const sharedNumber = (): Int32Array => new Int32Array(new SharedArrayBuffer(4));

export const newSharedFlags = (): SharedFlags => ({
  heartbeats: sharedNumber(),
  isInterrupted: sharedNumber(),
  isRetiring: sharedNumber(),
});
