/** The part of OpenAPI that the server writes and the help page reads. */

export interface Schema {
  type?: string | string[];
  enum?: unknown[];
  const?: unknown;
  anyOf?: Schema[];
  items?: Schema;
  properties?: Record<string, Schema>;
  required?: string[];
  default?: unknown;
  description?: string;
  contentMediaType?: string;
}

export type Content = Record<string, { schema?: Schema }>;

export interface OperationDefinition {
  operationId: string;
  tags: string[];
  summary: string;
  description?: string;
  'x-audience': string;
  'x-alias-of'?: string;
  security: object[];
  parameters: { name: string; in: string; required: boolean; schema: Schema }[];
  requestBody?: { required: boolean; content: Content };
  responses: Record<string, { description: string; content?: Content }>;
}

export interface OpenApiDocument {
  openapi: string;
  info: { title: string; version: string };
  components: object;
  paths: Record<string, Record<string, OperationDefinition>>;
}
