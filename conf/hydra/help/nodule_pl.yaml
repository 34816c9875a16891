app_name: nodule_pl
header: ""
footer: ""
template: |
  Train a lung-nodule CT classifier from radiology reports. Research software, not a medical device.

    python -m nodule_pl                                   train on the built-in synthetic cohort
    python -m nodule_pl task=import_pacs input=EXPORT reports=RIS.xlsx output=COHORT
    python -m nodule_pl task=example_export output=EXAMPLE a synthetic export to try that on
    python -m nodule_pl task=locate input=reports.csv output=nodules.csv
    python -m nodule_pl task=import_lidc input=DOWNLOAD output=COHORT
    python -m nodule_pl task=check data.root=COHORT       list its faults, and show its nodules
    python -m nodule_pl task=review data.root=COHORT      correct, place and rate in the browser
    python -m nodule_pl data.root=COHORT                  train on your cohort
    python -m nodule_pl -m experiment=proposed,supervised 'seed=range(9)'
    python -m nodule_pl --config-dir MY_CONF network=mine label_set=my_labels.yaml
    python -m nodule_pl task=compare                      statistics and a report from those runs
    python -m nodule_pl -m data.folds=5 'data.fold=range(5)' data.root=COHORT
    python -m nodule_pl task=evaluate model=RUN data.root=OTHER_COHORT
    python -m nodule_pl task=label input=reports.csv output=labels.csv
    python -m nodule_pl task=train_text text_model=han_sa
    python -m nodule_pl task=attributes input=sentences.jsonl output=relations.jsonl
    python -m nodule_pl task=train_attributes input=sentences.jsonl
    python -m nodule_pl task=predict model=RUN input=nodules.csv output=scores.csv
    python -m nodule_pl task=predict input=SCAN output=scores.csv   with the shipped model
    python -m nodule_pl task=calibrate model=RUN input=labelled.csv output=model.pt

  Choices:

  $APP_CONFIG_GROUPS
  Settings (change one with name=value, as in trainer.max_epochs=5):

  $CONFIG
