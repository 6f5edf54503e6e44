import type { CanActivate, ExecutionContext } from '@nestjs/common';
import { isObject } from 'class-validator';
import type { FastifyRequest } from 'fastify';
import { invalidFields } from '#casino';
import { parseBody } from './json-body.js';
import { fieldsOf, notAnObject, standsForNothing, unknownField } from './validation.pipe.js';

/** Whether one of the handler's request classes has fields beyond those of the path. */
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
 * Parses the body once the caller is known to be allowed, and refuses the fields that no pipe would see.
 * A read takes its fields in the query and a write in the body, if it takes any.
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
