import type { ReactNode } from 'react';
import type { PublicPlans } from '../../../domain/checks/all-checks.ts';
import type { CheckGrade } from '../../../domain/checks/check.ts';
import { AnswersCheck } from './AnswersCheck.tsx';
import { CredentialsCheck } from './CredentialsCheck.tsx';
import { LabelsCheck } from './LabelsCheck.tsx';
import { RecoveryCheck } from './RecoveryCheck.tsx';

interface Props {
  packageId: string;
  plans: PublicPlans;
  grades: CheckGrade[];
  mayChange: boolean;
}

export function ChecksPanel({ plans, grades, ...shared }: Props): ReactNode {
  return grades.map((grade) => (
    <div key={grade.check}>
      {grade.check === 'ANSWERS' && plans.ANSWERS && <AnswersCheck {...shared} grade={grade} plan={plans.ANSWERS} />}
      {grade.check === 'LABELS' && plans.LABELS && <LabelsCheck {...shared} grade={grade} plan={plans.LABELS} />}
      {grade.check === 'RECOVERY' && plans.RECOVERY && (
        <RecoveryCheck {...shared} grade={grade} plan={plans.RECOVERY} />
      )}
      {grade.check === 'CREDENTIALS' && plans.CREDENTIALS && (
        <CredentialsCheck {...shared} grade={grade} plan={plans.CREDENTIALS} />
      )}
    </div>
  ));
}
