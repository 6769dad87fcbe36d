"""What the import contracts in pyproject.toml cannot say about the package's layout."""

from tests.parity import ROOT


def test_the_root_of_the_package_holds_the_core_and_little_else():
    """It is what a learner opens first. Anything more belongs in the folder of its job."""
    assert len(list(ROOT.glob("agent_learning/*.py"))) <= 12
