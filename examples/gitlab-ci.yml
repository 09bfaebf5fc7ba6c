# Runs the baseline test as a practice run, with a sandbox user for this job alone.
#
# 1. Add this job to your .gitlab-ci.yml.
# 2. Create an API token in your profile on the portal. Store it as the masked CI/CD variable NMVS_PORTAL_TOKEN.
#    If the variable is also protected, only jobs of protected branches and tags get it.
# 3. Replace the example client with your own software.
# 4. Give your product's name and version, and the checks that your country requires, in the command "practice".
nmvs-practice:
  stage: test
  image: node:24
  # The sandbox user lasts two hours.
  timeout: 1h
  variables:
    NMVS_PORTAL_URL: "https://portal.example"
  script:
    # The folder .nmvs holds the user's key. Never add it to the artifacts or to a cache.
    - mkdir -p .nmvs
    - curl -fsS --retry 3 -o .nmvs/nmvs-portal.mjs "$NMVS_PORTAL_URL/api/pipeline-tools/nmvs-portal.mjs"
    - curl -fsS --retry 3 -o .nmvs/play-plan.mjs "$NMVS_PORTAL_URL/api/pipeline-tools/play-plan.mjs"
    - >-
      node .nmvs/nmvs-portal.mjs practice --url "$NMVS_PORTAL_URL" --for pharmacy
      --product "My product" --product-version 1.0 --checks answers,labels,recovery,credentials
      --out .nmvs/plan.json --user .nmvs/user.json > .nmvs/id
    # Replace the command before ||. plan.json has the steps and the checks. user.json has the address, the login and
    # the certificate files. For the ANSWERS check, your software writes what it showed to reports.json.
    # If the software fails, the JUnit file is written before the job fails.
    - node .nmvs/play-plan.mjs .nmvs/plan.json .nmvs/user.json --reports .nmvs/reports.json || status=$?
    # Remove this command if the run has no ANSWERS check.
    - node .nmvs/nmvs-portal.mjs report "$(cat .nmvs/id)" .nmvs/reports.json --url "$NMVS_PORTAL_URL" || status=$?
    - node .nmvs/nmvs-portal.mjs check "$(cat .nmvs/id)" --url "$NMVS_PORTAL_URL" --junit nmvs-report.xml
    - test "${status:-0}" -eq 0
  # This also runs after a failure. A company can have 200 sandbox users at a time.
  after_script:
    - node .nmvs/nmvs-portal.mjs delete-user .nmvs/user.json --url "$NMVS_PORTAL_URL"
  artifacts:
    when: always
    paths:
      - nmvs-report.xml
    reports:
      junit: nmvs-report.xml
