import type { PublicPlans } from '../../../domain/checks/all-checks.ts';
import type { CheckGrade } from '../../../domain/checks/check.ts';
import type { CheckName } from '../../../domain/checks/names.ts';

export interface CheckProps<Name extends CheckName> {
  packageId: string;
  plan: NonNullable<PublicPlans[Name]>;
  grade: CheckGrade;
  /** False while the baseline is in review or certified. */
  mayChange: boolean;
}
