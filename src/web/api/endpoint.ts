import { send, type CallOptions } from './client.ts';
import type {
  MethodOf,
  ParametersOf,
  PathOf,
  PathParametersOf,
  ReplyOf,
  RouteName,
} from './contracts.ts';

/** A route that has no parameters is called with none. */
type OrNothing<Parameters> = [keyof Parameters] extends [never] ? void : Parameters;

/** The function that calls one route. It throws an `ApiError` if the server refuses. */
export interface Endpoint<Name extends RouteName> {
  (parameters: OrNothing<ParametersOf<Name>>, options?: CallOptions): Promise<ReplyOf<Name>>;
  /** Makes the same call, and gives the headers of the reply too. */
  withHeaders(
    parameters: OrNothing<ParametersOf<Name>>,
    options?: CallOptions,
  ): Promise<{ reply: ReplyOf<Name>; headers: Headers }>;
  /** Gives the route's full address, for a link or for a worker to fetch. */
  url(parameters: OrNothing<PathParametersOf<Name>>): string;
  method: MethodOf<Name>;
}

export function requireParameters(call: string, parameters: Record<string, unknown>): void {
  for (const [name, value] of Object.entries(parameters)) {
    if (value === undefined || value === null) {
      throw new Error(`Required parameter ${name} was null or undefined when calling ${call}`);
    }
  }
}

/** Puts into `path` the parameters that it names. All others form the query. */
function urlOf(call: string, path: string, parameters: object | void): string {
  const unused = { ...parameters } as Record<string, string | number | boolean | null | undefined>;
  const filledPath = path
    // Without the slash, a browser saves a path such as /openapi.json/ under its own name.
    .replace(/(\.\w+)\/$/, '$1')
    .replaceAll(/:(\w+)/g, (_, name: string) => {
      const value = unused[name];
      requireParameters(call, { [name]: value });
      delete unused[name];
      return encodeURIComponent(value!);
    });
  const url = new URL(`/api${filledPath}`, location.origin);
  for (const [name, value] of Object.entries(unused)) {
    if (value !== undefined && value !== null) url.searchParams.set(name, String(value));
  }
  return url.href;
}

async function readReply(response: Response): Promise<unknown> {
  if (response.status === 204) return undefined;
  if (response.headers.get('content-type') !== 'application/cbor') return response.json();
  return new Uint8Array(await response.arrayBuffer());
}

/**
 * Makes the function that calls the server's route `name`. The browser has no copy of the routes,
 * so the method and the path are repeated here, and the compiler accepts only the declared ones.
 *
 * @param required The parameters, besides those of the path, without which the call is not sent.
 */
export function endpoint<Name extends RouteName>(
  name: Name,
  method: MethodOf<NoInfer<Name>>,
  path: PathOf<NoInfer<Name>>,
  required: (keyof ParametersOf<NoInfer<Name>> & string)[] = [],
): Endpoint<Name> {
  const withHeaders: Endpoint<Name>['withHeaders'] = async (parameters, options) => {
    const given: Record<string, unknown> = { ...(parameters as object) };
    for (const key of required) requireParameters(name, { [key]: given[key] });
    const { body, ...others } = given;
    const response = await send(method, urlOf(name, path, others), body, options);
    return { reply: (await readReply(response)) as ReplyOf<Name>, headers: response.headers };
  };
  const call = async (...values: Parameters<typeof withHeaders>): Promise<ReplyOf<Name>> =>
    (await withHeaders(...values)).reply;
  const url: Endpoint<Name>['url'] = (parameters) => urlOf(name, path, parameters);
  return Object.assign(call, { withHeaders, url, method });
}
