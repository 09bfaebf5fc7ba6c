// A form keeps the text of a hidden field, in case the field is shown again. That text is neither checked nor sent.
import { ACTIVITY_AREAS, REMARK_FIELDS } from '../../../contract/vocabulary.ts';

interface Choices {
  software: { country: string }[];
  address?: { country?: string };
  activityAreas?: string[];
}

export function sellsInUk({ software }: Choices): boolean {
  return software.some(({ country }) => country === 'uk');
}

export function showsUkFields(values: Choices): boolean {
  return sellsInUk(values) || values.address?.country === 'gb';
}

function without<Values extends object>(values: Values, hidden: string[]): Values {
  return Object.fromEntries(Object.entries(values).filter(([name]) => !hidden.includes(name))) as Values;
}

export function shownInRegistration<Values extends Choices>(values: Values): Values {
  const remarks = ACTIVITY_AREAS.filter((area) => !values.activityAreas?.includes(area)).map(
    (area) => REMARK_FIELDS[area],
  );
  return without(values, showsUkFields(values) ? remarks : [...remarks, 'softwareCountrySupplements']);
}

export function shownInCountryApplication<Values extends Choices>(values: Values): Values {
  return sellsInUk(values) ? values : without(values, ['website', 'softwareCountrySupplements']);
}
