// These types extract each route's input and response from the generated types.
import type { paths } from './generated/api.js';

export type Method = 'get' | 'post' | 'patch' | 'delete';

export type PathWith<Verb extends Method> = {
  [Path in keyof paths]: paths[Path][Verb] extends { responses: unknown } ? Path : never;
}[keyof paths];

type ContentOf<Operation> = Operation extends { responses: infer Responses }
  ? Responses[keyof Responses & (200 | 201 | 204)]
  : never;

export type ResponseBody<Operation> =
  ContentOf<Operation> extends { content: infer Content }
    ? Content extends { 'application/json': infer Json }
      ? Json
      : string
    : undefined;

export type ListPath = {
  [Path in keyof paths]: ResponseBody<paths[Path]['get']> extends { nextCursor: unknown } ? Path : never;
}[keyof paths];

export type Item<Operation> = ResponseBody<Operation> extends { data: (infer Each)[] } ? Each : never;

type BodyOf<Operation> = Operation extends { requestBody: { content: { 'application/json': infer Body } } }
  ? { body: Body }
  : Operation extends { requestBody?: { content: { 'application/json': infer Body } } }
    ? { body?: unknown extends Body ? never : Body }
    : never;

type ParametersOf<Operation> = Operation extends { parameters: infer All }
  ? Omit<All, 'header' | 'cookie'>
  : never;

type Input<Operation, Extra> = ParametersOf<Operation> & BodyOf<Operation> & Extra & { signal?: AbortSignal };

/** The input may be left out when the route requires nothing. */
export type Arguments<Operation, Extra = unknown> =
  Record<string, never> extends Input<Operation, Extra>
    ? [input?: Input<Operation, Extra>]
    : [input: Input<Operation, Extra>];
