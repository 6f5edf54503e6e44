import { IsChosenId, Optional } from '../http/fields.js';
import { SinceSize } from './audit.dto.js';

export class ReceiptQuery {
  @Optional()
  @IsChosenId({
    description:
      "One account's part in the round. A token gets its own; a key gets the whole round without this.",
  })
  accountId?: string;

  @SinceSize() sinceSize?: number;
}
