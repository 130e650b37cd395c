import type { FastifyReply } from 'fastify';
import type { Caller } from './accounts/caller.ts';
import { invalid } from './http/errors.ts';
import { clientAddress } from './http/rateLimits.ts';

/** A requester is whoever work is done for. The server's threads and memory are shared out between requesters. */
export interface Requester {
  /** The id of an account, whichever of its keys is used, or the address of a visitor. */
  id: string;
  /** The signal is aborted once nobody waits for the result. */
  signal?: AbortSignal;
}

/** Nobody reads this answer. Its status is 400 so that it is not logged as a fault. */
const REQUEST_CLOSED = invalid(null, 'The request was closed before it was answered.', 'aborted');

function closingSignal({ raw: response, request }: FastifyReply): AbortSignal {
  const { socket } = request.raw;
  if (response.closed || socket.destroyed) return AbortSignal.abort(REQUEST_CLOSED);
  const controller = new AbortController();
  function abort(): void {
    socket.off('close', abort);
    controller.abort(REQUEST_CLOSED);
  }
  response.once('close', abort);
  // A response that waits behind another on its connection is not told when that closes.
  socket.once('close', abort);
  return controller.signal;
}

export function requesterOf(caller: Caller, reply: FastifyReply): Required<Requester> {
  let signal: AbortSignal | undefined;
  return {
    id: caller.kind === 'anonymous' ? clientAddress(reply.request) : caller.user.id,
    // Most requests never wait for anything, and need no signal.
    get signal() {
      return (signal ??= closingSignal(reply));
    },
  };
}
