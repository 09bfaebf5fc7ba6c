import { Stack, Text, UnstyledButton } from '@mantine/core';
import { type Icon, IconCircleDashed, IconListCheck, IconPencilCheck, IconSend } from '@tabler/icons-react';
import { type ReactNode, useState } from 'react';
import { useSearchParams } from '../../ui/search-params.ts';
import { StepScreenshots } from '../screenshots/StepScreenshots.tsx';
import { AnswersOverview } from './AnswersOverview.tsx';
import { AnswersPack } from './AnswersPack.tsx';
import classes from './answers.module.css';
import { isReady, type OpenPack } from './answers-state.ts';
import type { CheckProps } from './check-props.ts';
import { useSavedChoices } from './saved-choices.ts';

const OVERVIEW = 'overview';

/** None of these is a verdict, so none has a verdict's icon or colour. */
function stageOf(pack: OpenPack): { icon: Icon; text: string } {
  if (isReady(pack)) return { icon: IconPencilCheck, text: 'ready to report' };
  if (pack.graded?.arrived) return { icon: IconSend, text: 'arrived, waiting for your choice' };
  return { icon: IconCircleDashed, text: 'not arrived' };
}

function PackChooser({ packs, shown }: { packs: OpenPack[]; shown: OpenPack | undefined }): ReactNode {
  const [, setParams] = useSearchParams();
  return (
    <nav className={classes.chooser} aria-label="Packs">
      {packs.map((pack) => {
        const { icon: IconComponent, text } = stageOf(pack);
        return (
          <UnstyledButton
            key={pack.step}
            className={classes.chip}
            title={text}
            aria-label={`${pack.step}: ${text}`}
            aria-current={pack === shown}
            data-ready={isReady(pack) || undefined}
            onClick={() => setParams({ label: pack.step })}
          >
            <IconComponent size={16} aria-hidden />
            {pack.step}
          </UnstyledButton>
        );
      })}
      <UnstyledButton className={classes.chip} aria-current={!shown} onClick={() => setParams({ label: OVERVIEW })}>
        <IconListCheck size={16} aria-hidden />
        Overview
      </UnstyledButton>
    </nav>
  );
}

/** Leads the tester through the packs one at a time, and then to the report. It never knows a pack's state. */
export function AnswersCheck({ packageId, plan, grade, mayChange }: CheckProps<'ANSWERS'>): ReactNode {
  const [params, setParams] = useSearchParams();
  const [choices, saveChoice] = useSavedChoices(packageId);
  const packs = plan.packs.map(
    (label): OpenPack => ({
      step: label.step,
      label,
      graded: grade.steps.find(({ step }) => step === label.step),
      choice: choices[label.serialNumber],
    }),
  );
  // Kept as state, because a choice must not move the page on before the tester has added a screenshot.
  const [firstUnfinished] = useState(packs.find((pack) => !isReady(pack))?.step);
  const index = packs.findIndex(({ step }) => step === (params.label?.toUpperCase() ?? firstUnfinished));
  const [shown, next] = [packs[index], packs[index + 1]];
  return (
    <>
      <Text size="sm" maw={760}>
        Verify each pack in your software (G110), and choose what it showed to its user. The packs’ states stay secret
        until you send one report for all {packs.length}. Your choices are saved in this browser.
      </Text>
      <Stack gap="md" className={classes.view} data-answers-view>
        <PackChooser packs={packs} shown={shown} />
        {shown ? (
          <>
            <AnswersPack
              key={shown.step}
              pack={shown}
              title={`Pack ${shown.step} (${index + 1} of ${packs.length})`}
              nextLabel={next ? 'Next pack' : 'Go to the overview'}
              onChoose={(choice) => saveChoice(shown.label.serialNumber, choice)}
              onNext={() => setParams({ label: next?.step ?? OVERVIEW })}
            />
            <StepScreenshots packageId={packageId} testCase={grade.check} step={shown.step} mayChange={mayChange} />
          </>
        ) : (
          <AnswersOverview packageId={packageId} packs={packs} />
        )}
      </Stack>
    </>
  );
}
