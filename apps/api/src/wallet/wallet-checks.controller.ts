import { Body, Controller, Param, Post } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { CurrentCaller } from '../auth/caller.decorator.js';
import type { Caller } from '../auth/caller.js';
import { OPERATOR, Route } from '../auth/route.js';
import { NewWalletCheck, WalletCheck, WalletCheckPath } from './wallet-check.dto.js';
import { WalletChecksService } from './wallet-checks.service.js';

@ApiTags('Wallet')
@Controller('v1/brands/:id/wallet-checks')
export class WalletChecksController {
  constructor(private readonly checks: WalletChecksService) {}

  @Post()
  @Route({
    access: OPERATOR,
    summary: "Find out which of a brand's secrets its wallet accepts",
    description:
      'Sends the wallet a balance call with each stored secret alone, and one with a wrong secret. No money moves, and no balance is stored.',
    response: WalletCheck,
    refusals: ['wrong-wallet', 'wallet-unavailable'],
  })
  checkBrandWallet(
    @Param() { id }: WalletCheckPath,
    @Body() body: NewWalletCheck,
    @CurrentCaller() caller: Caller,
  ): Promise<WalletCheck> {
    return this.checks.check(id, body, caller);
  }
}
