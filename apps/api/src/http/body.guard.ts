import type { CanActivate, ExecutionContext } from '@nestjs/common';
import { isObject } from 'class-validator';
import type { FastifyRequest } from 'fastify';
import { invalidFields } from '#casino';
import { parseBody } from './json-body.js';
import { fieldsOf, notAnObject, standsForNothing, unknownField } from './validation.pipe.js';

/** Returns whether the handler takes any fields other than those in the path. */
function takesFields(context: ExecutionContext, path: object): boolean {
  const controller = context.getClass().prototype as object;
  const types = Reflect.getMetadata('design:paramtypes', controller, context.getHandler().name) as object[];
  return types.some((type) => fieldsOf(type).some((name) => !(name in path)));
}

function refuseFields(given: unknown): void {
  if (given === undefined || standsForNothing(given)) return;
  if (!isObject(given)) throw notAnObject();
  const errors = Object.keys(given).map((name) => unknownField(name, []));
  if (errors.length > 0) throw invalidFields(errors);
}

/**
 * The last guard. It parses the body, now that the caller is known to be allowed, and refuses fields that no pipe
 * would validate. A read takes its fields in the query, and a write takes them in the body.
 */
export class BodyGuard implements CanActivate {
  canActivate(context: ExecutionContext): boolean {
    const request = context.switchToHttp().getRequest<FastifyRequest>();
    if (!request.caller) return true;

    request.body = parseBody(request.body as Buffer | undefined, request.headers['content-type']);
    const { method, query, body, params } = request;
    const [taken, other] = method === 'GET' || method === 'HEAD' ? [query, body] : [body, query];
    if (!takesFields(context, params as object)) refuseFields(taken);
    refuseFields(other);
    return true;
  }
}
