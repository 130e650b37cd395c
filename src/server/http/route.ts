import type { Readable } from 'node:stream';
import type { FastifyReply, FastifyRequest } from 'fastify';
import type { Static, TSchema } from 'typebox';
import type { CborBytes } from '../../model/api/cbor.ts';
import type { Grant, Permission } from '../policy.ts';
import type { CallServices } from '../services.ts';
import type { BodyCheckContext, BodyCheckName, BodyReport, TextFile } from './bodyReading.ts';

type HttpMethod = 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE';

type ParamNames<Path> = Path extends `${string}:${infer Name}/${infer Rest}`
  ? Name | ParamNames<Rest>
  : never;

type Parsed<Schema> = Schema extends TSchema ? Static<Schema> : undefined;
type HandlerResult<Schema> =
  | (Schema extends TSchema ? Static<Schema> : void)
  | Uint8Array
  | Readable;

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
  Method extends HttpMethod,
  Path extends string,
  P extends Permission,
  Query,
  Body,
  Form,
  Response,
  Binary,
  Field extends string,
  Check extends BodyCheckName,
> {
  method: Method;
  /**
   * The path below `/api`, with a trailing slash. A workspace ability needs `:workspace_id` in it.
   */
  path: Path;
  /** Other spellings of the path. */
  aliases?: string[];
  summary: string;
  description?: string;
  permission: P;
  query?: Query;
  body?: Body;
  /** The greatest size of the body, in bytes. The default is 1 MiB. */
  bodyLimit?: number;
  /** The field of the body that can be large. It is checked, and the handler gets it as JSON text. */
  textField?: Field;
  /**
   * Whether a large `textField` reaches the handler as a file, `textFile`, with the field left
   * empty.
   */
  takesTextFile?: boolean;
  /** A further check, which runs where the body is parsed. The handler gets its `report`. */
  bodyCheck?: BodyCheck<P, Check>;
  /**
   * Whether the handler loads a stored document that can be large. Only a few such calls run at
   * once.
   */
  loadsDocument?: boolean;
  /**
   * Whether the handler may use the disk's reserve, and is called again if it fails for lack of
   * room. The default is true for deletions. Any other change is refused while the disk is full.
   */
  worksOnFullDisk?: boolean;
  /** The schema of a multipart body, which the handler reads and checks itself. */
  form?: Form;
  /** The schema of the JSON answer. */
  response?: Response;
  /** The media type of an answer that the handler returns as bytes or a stream. */
  binary?: Binary;
  /** The status of success. The default is 200 if there is an answer, and 204 if there is none. */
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
  ): HandlerResult<Response> | Promise<HandlerResult<Response>>;
}

export type Route = Omit<
  RouteDefinition<
    HttpMethod,
    string,
    Permission,
    TSchema,
    TSchema,
    TSchema,
    TSchema,
    string,
    string,
    BodyCheckName
  >,
  'handle'
> & { handle(call: object, services: CallServices): unknown };

/** What a caller gets: the JSON that the schema describes, or else bytes, or else nothing. */
type Reply<Response, Binary> = Response extends TSchema
  ? Static<Response>
  : Binary extends { value?: infer Value }
    ? CborBytes<Value>
    : Binary extends string
      ? Uint8Array
      : void;

/** What a route takes and answers, as its caller sees it. A part that it lacks is `undefined`. */
export interface Contract {
  method: HttpMethod;
  path: string;
  params: object;
  query: unknown;
  body: unknown;
  form: unknown;
  reply: unknown;
}

/** A route that also tells the compiler how it is called. No route has a `contract` at run time. */
type RouteWith<Declared extends Contract> = Route & { contract?: Declared };

/** Declares a route. Every export of a feature's `routes.ts` is made by this function. */
export function route<
  Method extends HttpMethod,
  Path extends `/${string}/`,
  P extends Permission,
  Query extends TSchema | undefined = undefined,
  Body extends TSchema | undefined = undefined,
  Form extends TSchema | undefined = undefined,
  Response extends TSchema | undefined = undefined,
  Binary extends string | undefined = undefined,
  Field extends string = never,
  Check extends BodyCheckName = never,
>(
  definition: RouteDefinition<Method, Path, P, Query, Body, Form, Response, Binary, Field, Check>,
): RouteWith<{
  method: Method;
  path: Path;
  params: Record<ParamNames<Path>, string>;
  query: Parsed<Query>;
  body: Parsed<Body>;
  form: Parsed<Form>;
  reply: Reply<Response, Binary>;
}> {
  return definition as Route;
}

export function successStatus({ status, response, binary }: Route): number {
  return status ?? (response || binary ? 200 : 204);
}
