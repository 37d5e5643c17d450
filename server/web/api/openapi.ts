import { z } from 'zod';
import { PROBLEM_DETAILS } from './answers.js';
import type { Endpoint } from './endpoint.js';

function jsonSchema(schema: z.ZodType, io: 'input' | 'output'): z.core.JSONSchema.BaseSchema {
  const { $schema: _dialect, ...rest } = z.toJSONSchema(schema, {
    io,
    // Objects may gain fields, so a client that is made from this document must not refuse them.
    override: ({ jsonSchema: part }) => part.additionalProperties === false && delete part.additionalProperties,
  });
  return rest;
}

function requestBody({ fields, files }: NonNullable<Endpoint['form']>): object {
  const file = { type: 'string', contentMediaType: 'application/octet-stream' };
  const fileFields = Object.entries(files).map(([name, description]) => [
    name,
    { type: 'array', items: file, description },
  ]);
  const schema = jsonSchema(fields, 'input');
  const properties = { ...Object.fromEntries(fileFields), ...schema.properties };
  return { required: true, content: { 'multipart/form-data': { schema: { ...schema, properties } } } };
}

function operation(path: string, endpoint: Endpoint): object {
  const { summary, token, query, body, form, answer, statuses = { 200: 'Done' } } = endpoint;
  const inPath = [...path.matchAll(/:(\w+)/g)].map(([, name]) => ({
    name,
    in: 'path',
    required: true,
    schema: { type: 'string' },
  }));
  const inQuery = Object.entries(query ? (jsonSchema(query, 'input').properties ?? {}) : {}).map(([name, schema]) => ({
    name,
    in: 'query',
    schema,
  }));
  const content =
    typeof answer === 'string' ? { [answer]: {} } : { 'application/json': { schema: jsonSchema(answer, 'output') } };
  return {
    summary: token === 'admin' ? `${summary} (admins only)` : summary,
    security: token === 'optional' ? [{ token: [] }, {}] : [{ token: [] }],
    parameters: [...inPath, ...inQuery],
    requestBody: body
      ? { required: true, content: { 'application/json': { schema: jsonSchema(body, 'input') } } }
      : form && requestBody(form),
    responses: {
      ...Object.fromEntries(
        Object.entries(statuses).map(([status, description]) => [status, { description, content }]),
      ),
      default: { $ref: '#/components/responses/refusal' },
    },
  };
}

export function openApiDocument(endpoints: Endpoint[]): object {
  const paths: Record<string, object> = {};
  for (const endpoint of endpoints) {
    for (const path of endpoint.inRounds ? [endpoint.path, `/rounds/:roundId${endpoint.path}`] : [endpoint.path]) {
      const key = path.replace(/:(\w+)/g, '{$1}');
      paths[key] = { ...paths[key], [endpoint.method]: operation(path, endpoint) };
    }
  }
  const refusal = {
    description: 'A refusal (RFC 9457)',
    content: { 'application/problem+json': { schema: jsonSchema(PROBLEM_DETAILS, 'output') } },
  };
  return {
    openapi: '3.1.0',
    info: { title: 'outjudge', version: '1' },
    servers: [{ url: '/api/v1' }],
    paths,
    components: { securitySchemes: { token: { type: 'http', scheme: 'bearer' } }, responses: { refusal } },
  };
}
