/** Turns the server's OpenAPI document into the rows of the API reference. */
import type { OpenApiDocument, OperationDefinition, Schema } from '../../model/api/openApi.ts';

export interface Operation extends OperationDefinition {
  method: string;
  path: string;
  aliases: string[];
}

export function operationsOf({ paths }: OpenApiDocument): Operation[] {
  const all = Object.entries(paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, definition]) => ({
      ...definition,
      path,
      method: method.toUpperCase(),
    })),
  );
  return all
    .filter((operation) => !operation['x-alias-of'])
    .map((operation) => ({
      ...operation,
      aliases: all
        .filter(
          (other) => other['x-alias-of'] === operation.path && other.method === operation.method,
        )
        .map(({ path }) => path),
    }));
}

function typeOf(schema: Schema): string {
  if (schema.contentMediaType) return 'file';
  if (schema.anyOf) return schema.anyOf.map(typeOf).join(' | ');
  const choices = 'const' in schema ? [schema.const] : schema.enum;
  if (choices) return choices.map((choice) => JSON.stringify(choice)).join(' | ');
  if (schema.items) return `array of ${typeOf(schema.items)}`;
  return [schema.type ?? 'any'].flat().join(' | ');
}

export interface Field {
  name: string;
  type: string;
  notes: string;
}

/** Lists the fields at every depth, each named by its path, such as `results[].id`. */
export function fieldsOf(schema: Schema = {}, path = ''): Field[] {
  if (schema.items) return fieldsOf(schema.items, `${path}[]`);
  return Object.entries(schema.properties ?? {}).flatMap(([key, field]) => {
    const name = path ? `${path}.${key}` : key;
    const optional = schema.required?.includes(key) ? undefined : 'Optional.';
    const presence = 'default' in field ? `Default ${JSON.stringify(field.default)}.` : optional;
    const notes = [presence, field.description].filter(Boolean).join(' ');
    return [{ name, type: typeOf(field), notes }, ...fieldsOf(field, name)];
  });
}

export function querySchema({ parameters }: Operation): Schema {
  const query = parameters.filter((parameter) => parameter.in === 'query');
  return {
    properties: Object.fromEntries(query.map(({ name, schema }) => [name, schema])),
    required: query.filter(({ required }) => required).map(({ name }) => name),
  };
}

export function acceptsKeys({ security }: Operation): boolean {
  return security.some((scheme) => 'apiKey' in scheme);
}
