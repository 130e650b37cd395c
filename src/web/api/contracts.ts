/** The types of the API's calls, taken from the server's route declarations. No code crosses over. */
import type { Contracts } from '../../server/http/catalogue.ts';

/** The name under which the server exports a route. It is also the route's OpenAPI `operationId`. */
export type RouteName = keyof Contracts;

export type MethodOf<Name extends RouteName> = Contracts[Name]['method'];
export type PathOf<Name extends RouteName> = Contracts[Name]['path'];
export type PathParametersOf<Name extends RouteName> = Contracts[Name]['params'];
export type QueryOf<Name extends RouteName> = Contracts[Name]['query'];
export type BodyOf<Name extends RouteName> = Contracts[Name]['body'];
export type FormOf<Name extends RouteName> = Contracts[Name]['form'];
export type ReplyOf<Name extends RouteName> = Contracts[Name]['reply'];

/** A call takes one object, which holds the parameters of its path and its query, and its `body`. */
export type ParametersOf<Name extends RouteName> = PathParametersOf<Name> &
  (QueryOf<Name> extends undefined ? unknown : QueryOf<Name>) &
  (BodyOf<Name> extends undefined ? unknown : { body: BodyOf<Name> });
