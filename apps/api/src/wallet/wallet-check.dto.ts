import { ApiProperty } from '@nestjs/swagger';
import { IsChosenId, OptionalOrNull } from '../http/fields.js';
import { CHOSEN_ID, COUNT, FLAG, TEXT } from '../http/schemas.js';

export const SECRET_RESULTS = ['accepted', 'rejected', 'unverified', 'unclear'] as const;

export class WalletCheckPath {
  @IsChosenId({ example: 'north' }) id!: string;
}

export class NewWalletCheck {
  @OptionalOrNull()
  @IsChosenId({
    example: null,
    description:
      "The account whose balance is asked for. The default is the brand's newest account that uses the wallet.",
  })
  accountId?: string;
}

export class SecretCheck {
  @ApiProperty({ ...COUNT, description: "The secret's place in `walletSecrets`, counted from 1." })
  position!: number;

  @ApiProperty({
    enum: SECRET_RESULTS,
    description:
      'Only `accepted` shows that the wallet has this secret. With `unverified`, the wallet answered the call, but did not reject a wrong signature.',
  })
  result!: (typeof SECRET_RESULTS)[number];

  @ApiProperty({ ...COUNT, nullable: true, description: 'Null if the wallet did not answer.' })
  httpStatus!: number | null;

  @ApiProperty({ ...TEXT, description: 'Explains the result to a person.' }) detail!: string;
}

export class WalletCheck {
  @ApiProperty(CHOSEN_ID) brandId!: string;

  @ApiProperty({
    ...CHOSEN_ID,
    nullable: true,
    description: 'Null if no account uses the wallet yet. The calls then name a made-up account.',
  })
  accountId!: string | null;

  @ApiProperty({
    ...FLAG,
    nullable: true,
    description:
      'False if the wallet gave a balance to a call with a wrong signature. Null if its answers do not show whether it verifies signatures.',
  })
  verifiesSignatures!: boolean | null;

  @ApiProperty({ type: [SecretCheck] }) secrets!: SecretCheck[];
}
