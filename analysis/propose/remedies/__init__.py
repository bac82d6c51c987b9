"""The types of remedy. To add one, write its module and name it here. The first that is proven counts.

A type can express only a narrow change, such as the same file under its right path. That is what keeps a rule from
changing what a command acts on, lifting a safeguard, or carrying a credential. Only `stated_rule`
quotes words, and only those of the agent's own tools.
"""

from analysis.propose.remedies import (
    add_launcher,
    avoid,
    correct_type,
    drop_wrapper,
    locate_program,
    longer_timeout,
    named_tool,
    one_by_one,
    other_tool,
    replace_name,
    replace_path,
    replace_program,
    replace_word,
    retry,
    stated_rule,
    stock,
    substitute_program,
    supply_parameter,
    swap_manager,
    working_form,
)
from analysis.propose.remedies.remedy import RemedyType

REMEDIES: dict[str, RemedyType] = {
    module.REMEDY.name: module.REMEDY
    for module in (
        *(replace_path, locate_program, replace_program, add_launcher, drop_wrapper, substitute_program),
        *(replace_word, replace_name, supply_parameter, correct_type, longer_timeout, other_tool),
        *(one_by_one, swap_manager, named_tool, working_form, stated_rule, retry),
        *(avoid, stock),  # these need no rescue, so they come last
    )
}
