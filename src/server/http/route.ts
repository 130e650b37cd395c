import type { Readable } from 'node:stream';
import type { FastifyReply, FastifyRequest } from 'fastify';
import type { Static, TSchema } from 'typebox';
import type { Grant, Permission } from '../policy.ts';
import type { Services } from '../services.ts';

type ParamNames<Path> = Path extends `${string}:${infer Name}/${infer Rest}`
  ? Name | ParamNames<Rest>
  : never;

type Parsed<Schema> = Schema extends TSchema ? Static<Schema> : undefined;
type Answer<Schema> = (Schema extends TSchema ? Static<Schema> : void) | Uint8Array | Readable;

interface RouteDefinition<Path extends string, P extends Permission, Query, Body, Response> {
  method: 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE';
  /** Below `/api`, with a trailing slash. A workspace ability needs `:workspace_id` in it. */
  path: Path;
  /** Other spellings of the path. */
  aliases?: string[];
  summary: string;
  description?: string;
  permission: P;
  query?: Query;
  body?: Body;
  /** In bytes; 1 MiB unless given. */
  bodyLimit?: number;
  /** The handler takes `request.body` as text, and parses and checks it away from the server's thread. */
  parsesBody?: boolean;
  /** Describes a multipart body, which the handler reads and checks itself. */
  form?: TSchema;
  /** The JSON answer. */
  response?: Response;
  /** The media type of an answer that the handler returns as bytes or a stream. */
  binary?: string;
  /** 200 if there is an answer and 204 if not, unless given. */
  status?: number;
  handle(
    call: Grant<P> & {
      params: Record<ParamNames<Path>, string>;
      query: Parsed<Query>;
      body: Parsed<Body>;
      request: FastifyRequest;
      reply: FastifyReply;
    },
    services: Services,
  ): Answer<Response> | Promise<Answer<Response>>;
}

export type Route = Omit<
  RouteDefinition<string, Permission, TSchema, TSchema, TSchema>,
  'handle'
> & { handle(call: object, services: Services): unknown };

/** Every export of a `src/server/<feature>/routes.ts` is made by this, and is served. */
export function route<
  Path extends `/${string}/`,
  P extends Permission,
  Query extends TSchema | undefined = undefined,
  Body extends TSchema | undefined = undefined,
  Response extends TSchema | undefined = undefined,
>(definition: RouteDefinition<Path, P, Query, Body, Response>): Route {
  return definition as Route;
}

export function successStatus({ status, response, binary }: Route): number {
  return status ?? (response || binary ? 200 : 204);
}
