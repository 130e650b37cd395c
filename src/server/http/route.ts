import type { Readable } from 'node:stream';
import type { FastifyReply, FastifyRequest } from 'fastify';
import type { Static, TSchema } from 'typebox';
import type { Grant, Permission } from '../policy.ts';
import type { CallServices } from '../services.ts';
import type { BodyCheckContext, BodyCheckName, BodyReport, TextFile } from './bodyReading.ts';

type ParamNames<Path> = Path extends `${string}:${infer Name}/${infer Rest}`
  ? Name | ParamNames<Rest>
  : never;

type Parsed<Schema> = Schema extends TSchema ? Static<Schema> : undefined;
type Answer<Schema> = (Schema extends TSchema ? Static<Schema> : void) | Uint8Array | Readable;

/** A body in which `Field` is still JSON text. */
export type WithText<Body, Field extends string> = [Field] extends [never]
  ? Body
  : Omit<Body, Field> & Record<Field, string>;

export interface BodyCheck<P extends Permission, Name extends BodyCheckName> {
  name: Name;
  /** Gathers what the check needs from the database. */
  context(grant: Grant<P>, services: CallServices): Promise<BodyCheckContext<Name>>;
}

interface RouteDefinition<
  Path extends string,
  P extends Permission,
  Query,
  Body,
  Response,
  Field extends string,
  Check extends BodyCheckName,
> {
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
  /** The field of the body that can be large. It is checked, and the handler gets it as JSON text. */
  textField?: Field;
  /** If the body is large, the handler gets that field empty, and its text in `textFile`. */
  takesTextFile?: boolean;
  /** A further check, which runs where the body is parsed. The handler gets its `report`. */
  bodyCheck?: BodyCheck<P, Check>;
  /** The handler loads a stored document that can be large, and waits for its turn to do so. */
  loadsDocument?: boolean;
  /**
   * It may use the disk's reserve, and is called again if it fails for lack of room. Deletions do
   * unless this says otherwise; any other change is refused while the disk is full.
   */
  worksOnFullDisk?: boolean;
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
      body: WithText<Parsed<Body>, Field>;
      report: BodyReport<Check>;
      textFile?: TextFile;
      request: FastifyRequest;
      reply: FastifyReply;
    },
    services: CallServices,
  ): Answer<Response> | Promise<Answer<Response>>;
}

export type Route = Omit<
  RouteDefinition<string, Permission, TSchema, TSchema, TSchema, string, BodyCheckName>,
  'handle'
> & { handle(call: object, services: CallServices): unknown };

/** Every export of a `src/server/<feature>/routes.ts` is made by this, and is served. */
export function route<
  Path extends `/${string}/`,
  P extends Permission,
  Query extends TSchema | undefined = undefined,
  Body extends TSchema | undefined = undefined,
  Response extends TSchema | undefined = undefined,
  Field extends string = never,
  Check extends BodyCheckName = never,
>(definition: RouteDefinition<Path, P, Query, Body, Response, Field, Check>): Route {
  return definition as Route;
}

export function successStatus({ status, response, binary }: Route): number {
  return status ?? (response || binary ? 200 : 204);
}
