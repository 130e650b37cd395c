/**
 * numcodecs answers only with promises, and a container cannot wait for one. So the codecs run in a
 * thread of their own while the caller blocks. That thread lives only while Zarr is being read, which
 * also gives back its WebAssembly memory.
 */
import { createRequire } from 'node:module';
import { MessageChannel, receiveMessageOnPort, Worker } from 'node:worker_threads';
import type { CodecChannel, CodecRequest } from './codecProtocol.ts';

const IDLE_MS = 10_000;
const MAX_WAIT_MS = 25_000;

interface Running extends CodecChannel {
  worker: Worker;
  idleTimer: NodeJS.Timeout;
}

let running: Running | undefined;

function stop(): void {
  clearTimeout(running?.idleTimer);
  void running?.worker.terminate();
  running = undefined;
}

function start(): Running {
  const { port1, port2 } = new MessageChannel();
  const isAnswered = new Int32Array(new SharedArrayBuffer(4));
  const worker = new Worker(createRequire(import.meta.url).resolve('#dist/node/zarrCodecs.js'), {
    workerData: { port: port2, isAnswered } satisfies CodecChannel,
    transferList: [port2],
    // With a small young generation, the buffers of chunks are freed early.
    resourceLimits: { maxYoungGenerationSizeMb: 2 },
  });
  // A thread that dies shows as an answer that never comes.
  worker.on('error', () => {}).unref();
  return { worker, port: port1, isAnswered, idleTimer: setTimeout(stop, IDLE_MS).unref() };
}

export function decodeInCodecThread(request: CodecRequest): Buffer {
  running ??= start();
  const { port, isAnswered, idleTimer } = running;
  idleTimer.refresh();
  Atomics.store(isAnswered, 0, 0);
  const bytes = new Uint8Array(request.bytes);
  port.postMessage({ ...request, bytes }, [bytes.buffer]);
  // The notice of the answer before this one can come late, so a wake-up alone proves nothing.
  while (Atomics.wait(isAnswered, 0, 0, MAX_WAIT_MS) === 'ok');
  const decoded = receiveMessageOnPort(port)?.message as Uint8Array | null | undefined;
  if (decoded) return Buffer.from(decoded.buffer, decoded.byteOffset, decoded.length);
  // Damage may have left the codec's own state unsound.
  stop();
  throw new Error('The chunk could not be decoded.');
}
