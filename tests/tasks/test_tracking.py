import pytest

from tests.helpers import run_here, runs_in, wandb_file, wandb_records


@pytest.fixture
def train(quick, tmp_path):
    def run(*arguments):
        usual = [setting for setting in quick if not setting.startswith("wandb")]
        run_here(*usual, "experiment=supervised", *arguments, f"output_dir={tmp_path}")
        return runs_in(tmp_path)

    return run


def opened(run):
    return next(record.run for record in wandb_records(wandb_file(run)) if record.HasField("run"))


def test_the_variable_disables_logging(train, monkeypatch):
    monkeypatch.setenv("WANDB_MODE", "disabled")
    (run,) = train()
    assert not list(run.rglob("*.wandb"))


def test_the_variables_name_the_project_but_send_nothing_online(train, monkeypatch, capsys):
    import wandb

    def start_only_offline(**options):
        assert options["mode"] == "offline"
        return start(**options)

    start = wandb.init
    monkeypatch.setattr(wandb, "init", start_only_offline)
    for name, value in {"MODE": "online", "PROJECT": "肺", "RUN_GROUP": "g", "NAME": "n"}.items():
        monkeypatch.setenv(f"WANDB_{name}", value)
    run = opened(train()[0])
    assert (run.project, run.run_group, run.display_name) == ("肺", "g", "n")
    assert "W&B stays offline" in capsys.readouterr().out


def test_an_agents_run_id_goes_to_the_student_and_not_its_teacher(train, monkeypatch):
    monkeypatch.setenv("WANDB_RUN_ID", "agent123")
    student, teacher = train("experiment=self_training")
    assert opened(student).run_id == "agent123" != opened(teacher).run_id


def test_a_sweeps_jobs_do_not_share_an_id(train, monkeypatch):
    monkeypatch.setenv("WANDB_RUN_ID", "agent123")
    assert len({opened(run).run_id for run in train("seed=0,1", "-m")}) == 2
