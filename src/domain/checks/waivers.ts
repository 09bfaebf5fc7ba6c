// A reviewer can waive a step or a check that has not passed. Its verdict stays what it is.
import type { RunGrading } from './all-checks.ts';
import { isCheckName } from './names.ts';
import { describeUnmetCheck } from './requirements.ts';

/** A test case or a check, or one of its steps. */
export interface Place {
  testCase: string;
  step?: string | undefined;
}

interface Part {
  name: string;
  verdict: string;
  steps: { step: string; verdict: string }[];
}

export function partsOf({ cases, checks }: RunGrading): Part[] {
  return [
    ...cases.map(({ testCase, verdict, steps }) => ({ name: testCase, verdict, steps })),
    ...checks.map(({ check, verdict, steps }) => ({ name: check, verdict, steps })),
  ];
}

/** For example: "G120 T2", "LABELS" */
export function describePlace({ testCase, step }: Place): string {
  return step ? `${testCase} ${step}` : testCase;
}

export const isSamePlace = (one: Place, other: Place): boolean => describePlace(one) === describePlace(other);

/** The waiver of a whole check covers each of its steps. */
export const covers = (waiver: Place, { testCase, step }: Place): boolean =>
  waiver.testCase === testCase && (!waiver.step || waiver.step === step);

export function placesOf(grading: RunGrading): Place[] {
  return partsOf(grading).flatMap(({ name, steps }) => [
    { testCase: name },
    ...steps.map(({ step }) => ({ testCase: name, step })),
  ]);
}

function openSteps({ name, steps }: Part): Place[] {
  return steps.filter(({ verdict }) => verdict !== 'PASSED').map(({ step }) => ({ testCase: name, step }));
}

/** What is not passed and not waived. A check can be waived as a whole, and a test case only step by step. */
export function waivablePlaces(grading: RunGrading, waivers: Place[]): Place[] {
  const isWaived = (place: Place): boolean => waivers.some((waiver) => isSamePlace(waiver, place));
  return partsOf(grading)
    .filter(({ name, verdict }) => verdict !== 'PASSED' && !isWaived({ testCase: name }))
    .flatMap((part) => {
      const steps = openSteps(part).filter((place) => !isWaived(place));
      const isCovered = steps.length === 0 && part.steps.length > 0;
      return isCheckName(part.name) && !isCovered ? [{ testCase: part.name }, ...steps] : steps;
    });
}

/** The test cases and checks with a step that has not passed and is not waived. */
export function notWaivedParts(grading: RunGrading, waivers: Place[]): string[] {
  return [...new Set(waivablePlaces(grading, waivers).map(({ testCase }) => testCase))];
}

/** Leaves out the checks whose open steps are all waived. `unmet` are the sentences of `describeUnmet`. */
export function unmetDespiteWaivers(grading: RunGrading, unmet: string[], waivers: Place[]): string[] {
  const open = notWaivedParts(grading, waivers);
  const excused = grading.checks
    .filter(({ check }) => !open.includes(check))
    .map(({ check }) => describeUnmetCheck(check));
  return unmet.filter((text) => !excused.includes(text));
}

/** Why certifying needs a reason. */
export function shortcomingsOf(grading: RunGrading, unmet: string[], waivers: Place[]): string[] {
  const hasOpenCase = notWaivedParts(grading, waivers).some((name) => !isCheckName(name));
  return [...(hasOpenCase ? ['This run has not passed.'] : []), ...unmetDespiteWaivers(grading, unmet, waivers)];
}
