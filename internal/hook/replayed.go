package hook

// Replay is what a whole conversation would have been shown. It is the JSON of `plan --transcript`.
type Replay struct {
	// Prompts and Calls count all of the conversation's prompts and tool calls.
	Prompts int `json:"prompts"`
	Calls   int `json:"calls"`
	// Steps lists only those that recall something.
	Steps []ReplayedStep `json:"steps"`
}

// StepKind says what happened at a step of a conversation.
type StepKind string

// The kinds of step that can recall a note.
const (
	PromptStep  StepKind = "prompt"
	CallStep    StepKind = "call"
	FailureStep StepKind = "failure"
)

// ReplayedStep is one step of a conversation, with the notes that it recalls.
type ReplayedStep struct {
	// Line is the number of the transcript's line.
	Line int      `json:"line"`
	Kind StepKind `json:"kind"`
	// Tool is empty unless the step is a call.
	Tool string `json:"tool"`
	// Text is the start of the prompt, the command, the file's path or the error.
	Text     string `json:"text"`
	Subagent bool   `json:"subagent"`
	// Paused is true if a note would have paused the call.
	Paused bool           `json:"paused"`
	Notes  []ReplayedNote `json:"notes"`
}

// ReplayedNote is a note that a step recalls.
type ReplayedNote struct {
	Path   string `json:"path"`
	Reason string `json:"reason"`
	// Quoted is false for a weak match, of which the agent is only told.
	Quoted bool `json:"quoted"`
}
