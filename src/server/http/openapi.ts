import type { TSchema } from 'typebox';
import manifest from '#package.json' with { type: 'json' };
import { errorBodySchema } from '../../model/api/errors.ts';
import type {
  Content,
  OpenApiDocument,
  OperationDefinition,
  Schema,
} from '../../model/api/openApi.ts';
import { SESSION_COOKIE } from '../accounts/caller.ts';
import { describePermission } from '../policy.ts';
import type { Feature } from './catalogue.ts';
import { successStatus, type Route } from './route.ts';

const PATH_PARAMETER = /:(\w+)/g;
const json = (schema: object): Content => ({ 'application/json': { schema } });

function parameters(path: string, query: TSchema | undefined): OperationDefinition['parameters'] {
  const { properties = {}, required = [] } = (query ?? {}) as Schema;
  return [
    ...[...path.matchAll(PATH_PARAMETER)].map(([, name]) => ({
      name,
      in: 'path',
      required: true,
      schema: { type: 'string' },
    })),
    ...Object.entries(properties).map(([name, schema]) => ({
      name,
      in: 'query',
      required: required.includes(name) && !('default' in schema),
      schema,
    })),
  ];
}

function operation(route: Route, path: string): Omit<OperationDefinition, 'operationId' | 'tags'> {
  const { audience, anonymous, keys } = describePermission(route.permission);
  const sent = route.form
    ? { 'multipart/form-data': { schema: route.form } }
    : route.body && json(route.body);
  const answered = {
    ...(route.response && json(route.response)),
    ...(route.binary && { [route.binary]: {} }),
  };
  return {
    summary: route.summary,
    description: route.description,
    'x-audience': audience,
    'x-alias-of': path === route.path ? undefined : openApiPath(route.path),
    security: [{ cookie: [] }, ...(keys ? [{ apiKey: [] }] : []), ...(anonymous ? [{}] : [])],
    parameters: parameters(path, route.query),
    requestBody: sent && { required: true, content: sent },
    responses: {
      [successStatus(route)]: {
        description: 'Success',
        content: route.response || route.binary ? answered : undefined,
      },
      default: { description: 'Error', content: json({ $ref: '#/components/schemas/Error' }) },
    },
  };
}

function openApiPath(path: string): string {
  return `/api${path.replaceAll(PATH_PARAMETER, '{$1}')}`;
}

export function openApiDocument(features: Feature[]): OpenApiDocument {
  const paths: OpenApiDocument['paths'] = {};
  for (const feature of features) {
    for (const [name, route] of Object.entries(feature.routes)) {
      [route.path, ...(route.aliases ?? [])].forEach((path, spelling) => {
        (paths[openApiPath(path)] ??= {})[route.method.toLowerCase()] = {
          operationId: spelling === 0 ? name : `${name}${spelling + 1}`,
          tags: [feature.name],
          ...operation(route, path),
        };
      });
    }
  }
  return {
    openapi: '3.1.0',
    info: { title: 'Separatrix API', version: manifest.version },
    paths,
    components: {
      schemas: { Error: errorBodySchema },
      securitySchemes: {
        apiKey: { type: 'apiKey', in: 'header', name: 'X-Api-Key' },
        cookie: { type: 'apiKey', in: 'cookie', name: SESSION_COOKIE },
      },
    },
  };
}
