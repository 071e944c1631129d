enums:
  - name: IndexCmpPredicate
    meanings:
      - {case: eq, text: "equal"}
      - {case: ne, text: "not equal"}
      - {case: slt, text: "less than, with both read as signed"}
      - {case: sle, text: "less than or equal, with both read as signed"}
      - {case: sgt, text: "greater than, with both read as signed"}
      - {case: sge, text: "greater than or equal, with both read as signed"}
      - {case: ult, text: "less than, with both read as unsigned"}
      - {case: ule, text: "less than or equal, with both read as unsigned"}
      - {case: ugt, text: "greater than, with both read as unsigned"}
      - {case: uge, text: "greater than or equal, with both read as unsigned"}
