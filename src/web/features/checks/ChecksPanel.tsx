import type { ReactNode } from 'react';
import type { PublicPlans } from '../../../domain/checks/all-checks.ts';
import type { CheckGrade } from '../../../domain/checks/check.ts';
import { AnswersCheck } from './AnswersCheck.tsx';
import { AnswersResult } from './AnswersResult.tsx';
import { isJudged } from './answers-state.ts';
import { CheckCard } from './CheckCard.tsx';
import { CheckSteps } from './CheckSteps.tsx';
import { CredentialsCheck } from './CredentialsCheck.tsx';
import { LabelsCheck } from './LabelsCheck.tsx';
import { RecoveryCheck } from './RecoveryCheck.tsx';

interface Props {
  packageId: string;
  /** Left out for submitted verdicts. The run's plans may have changed since then, so only the grades are shown. */
  plans: PublicPlans | undefined;
  grades: CheckGrade[];
  mayChange: boolean;
  keptFor(grade: CheckGrade): string | undefined;
}

function OpenCheck({ plans, ...props }: Omit<Props, 'grades' | 'keptFor'> & { grade: CheckGrade }): ReactNode {
  const { check } = props.grade;
  if (check === 'ANSWERS' && isJudged(props.grade)) return <AnswersResult {...props} />;
  if (check === 'ANSWERS' && plans?.ANSWERS && props.mayChange) return <AnswersCheck {...props} plan={plans.ANSWERS} />;
  if (check === 'LABELS' && plans?.LABELS) return <LabelsCheck {...props} plan={plans.LABELS} />;
  if (check === 'RECOVERY' && plans?.RECOVERY) return <RecoveryCheck {...props} plan={plans.RECOVERY} />;
  if (check === 'CREDENTIALS' && plans?.CREDENTIALS) return <CredentialsCheck {...props} plan={plans.CREDENTIALS} />;
  return <CheckSteps {...props} />;
}

export function ChecksPanel({ plans, grades, keptFor, ...shared }: Props): ReactNode {
  return (
    <div>
      {grades.map((grade) => (
        <CheckCard
          key={grade.check}
          {...shared}
          grade={grade}
          keptFor={keptFor(grade)}
          hasStarted={grade.check !== 'CREDENTIALS' || Boolean(plans?.CREDENTIALS?.userId)}
        >
          <OpenCheck key={grade.attempts} {...shared} grade={grade} plans={plans} />
        </CheckCard>
      ))}
    </div>
  );
}
