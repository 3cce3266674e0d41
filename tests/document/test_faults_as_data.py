import pickle

from coloma.document.errors import Fault, Faults, Location, RulesError, unknown

AT = Location("game.yaml", 3, 5)


def test_a_fault_is_still_a_pair():
    fault = unknown(AT, "Unknown name 'coin'.", "coin", ["coins", "wood"])
    at, cause = fault
    assert (at, cause) == (AT, "Unknown name 'coin'. Did you mean 'coins'?")
    assert fault == Fault(at, cause) == Fault(at=at, cause=cause) == (at, cause)
    assert fault._replace(cause="Other.") == (AT, "Other.")


def test_details_survive_gathering_moving_and_pickling():
    faults, fault = Faults(), unknown(AT, "Unknown name 'coin'.", "coin", ["coins"])
    with faults.gathering():
        raise RulesError(fault.moved(Location("variant.yaml"), "Here: "))
    try:
        faults.check()
    except RulesError as problem:
        (fault,) = pickle.loads(pickle.dumps(problem)).faults
    assert (fault.at.file, fault.kind, fault.name) == ("variant.yaml", "unknown name", "coin")
    assert (fault.problem, fault.hint) == ("Here: Unknown name 'coin'.", " Did you mean 'coins'?")
