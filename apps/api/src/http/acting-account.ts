import { applyDecorators } from '@nestjs/common';
import { invalid } from '#casino';
import { Reader } from '../auth/reader.js';
import { accountFilter } from '../auth/row-visibility.js';
import { IsChosenId, OptionalOrNull } from './fields.js';
import { EXAMPLE } from './paths.js';

/** Declares the `accountId` in the body of a request that plays for an account. */
export const ActingAccountId = (): PropertyDecorator =>
  applyDecorators(
    IsChosenId({ example: EXAMPLE.accountId, description: 'Only a token may leave it out.' }),
    OptionalOrNull(),
  );

/** Returns the account for which a request plays. To a brand's key, another brand's account does not exist. */
export async function actingAccountOf(reader: Reader, named: string | undefined): Promise<string> {
  const id = accountFilter(reader.caller, named);
  if (id === undefined) throw invalid('accountId', 'is missing. Only a token may leave it out');
  await reader.checkBrandOwnsAccount(id);
  return id;
}
